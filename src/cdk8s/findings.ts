import { IConstruct } from 'constructs';
import { Finding } from '../core/finding';
import { AppChecks } from './app-checks';

/** Reads findings without synthesizing, for tests and for failing on warnings. */
export class Findings {
  /** The errors and warnings of `scope` and everything below it, less those that are waived. */
  public static of(scope: IConstruct): Finding[] {
    const prefix = scope.node.path;
    return AppChecks.of(scope).findings().filter(({ path }) => prefix === '' || `${path}/`.startsWith(`${prefix}/`));
  }

  private constructor() {}
}
