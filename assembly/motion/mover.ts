import { Operation } from '../abi/program';

export enum MoverKind {
  orbit,
  path,
  velocityOverLife,
}

/** A module that moves particles without changing their velocity. `movement.ts` runs them. */
@unmanaged
export class Mover extends Operation {
  kind: MoverKind;
}
