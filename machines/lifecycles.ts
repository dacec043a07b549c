/** Where a lifecycle, or a part of one, is implemented. */
export type Home =
  /** A chart of the registry, with the ids of the states concerned. */
  | { chart: string; states: string[]; note?: string }
  /** An export that decides from the facts at hand, and so has no states to draw. */
  | { rule: string; file: string; why: string }
  /** What is missing, and the product area that will hold it. */
  | { notBuilt: string; area: string };

export interface Lifecycle {
  /** The part of the specification whose section "States and transitions" names it. */
  part: 1 | 2;
  name: string;
  homes: Home[];
}

export const lifecycles: readonly Lifecycle[] = [
  {
    part: 2,
    name: 'Data loaders',
    homes: [
      { chart: 'resource', states: ['resource.loading', 'resource.loaded', 'resource.failed'] },
    ],
  },
];
