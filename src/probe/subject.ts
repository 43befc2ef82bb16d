import { BinaryTable } from '../catalog/table';
import { Help } from './help';
import { Literals } from './literals';
import { Recipe } from './recipes';
import { Sandbox } from './sandbox';

/** The binary being probed, and what is known of it before the questions start. */
export interface Subject {
  readonly binary: string;
  readonly version: string;
  readonly recipe: Recipe;
  readonly sandbox: Sandbox;
  readonly help: Help;
  readonly literals: Literals;
  readonly tableOf: (binary: string) => BinaryTable;
  readonly progress: (step: string) => void;
}
