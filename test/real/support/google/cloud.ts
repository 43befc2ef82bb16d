import { Manifest } from '../kubectl';
import { Description, PROJECT, RESOURCES } from './resources';

export interface Resource extends Description {
  readonly kind: string;
  readonly inputs: Manifest;
  readonly createdAt: number;
}

/** Plays Google Cloud's APIs, and refuses a call that is made out of order. */
export class Cloud {
  /** Those that it accepted, such as "create Membership". */
  public readonly calls: string[] = [];
  private readonly byId = new Map<string, Resource>();

  public get resources(): Resource[] {
    return [...this.byId.values()];
  }

  public create(kind: string, given: Manifest): Resource {
    if (!RESOURCES[kind]) throw new Error(`The stand-in for Google Cloud has no ${kind}`);
    const inputs = { project: PROJECT, ...given };
    const resource = { ...RESOURCES[kind](inputs), kind, inputs, createdAt: Date.now() };
    const missing = resource.needs?.filter((id) => !this.byId.has(id)) ?? [];
    if (missing.length > 0) throw new Error(`${kind} ${resource.id} needs ${missing.join(' and ')} first`);
    this.byId.set(resource.id, resource);
    this.calls.push(`create ${kind}`);
    return resource;
  }

  public delete(id: string): void {
    const resource = this.byId.get(id);
    if (!resource) throw new Error(`${id} does not exist`);
    const user = this.resources.find(({ needs }) => needs?.includes(id));
    if (user) throw new Error(`${id} is still needed by ${user.kind} ${user.id}`);
    this.byId.delete(id);
    this.calls.push(`delete ${resource.kind}`);
  }
}
