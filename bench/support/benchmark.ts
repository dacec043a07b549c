import type { Browser } from '@playwright/test';
import type { DemoSite } from '../../e2e/support/site.ts';
import type { Row } from './report.ts';

/** What a benchmark is lent. Whatever it starts through this is stopped when it ends. */
export interface Bench {
  /** An empty folder. */
  folder: string;
  /** The real demo, serving a client built for this run. */
  startSite: (env?: Record<string, string>) => Promise<DemoSite>;
  startBrowser: () => Promise<Browser>;
  defer: (undo: () => unknown) => void;
}

/** To add a benchmark, export one of these as `measure` from `bench/NAME.bench.ts`. */
export type Benchmark = (bench: Bench) => Promise<Row[]>;
