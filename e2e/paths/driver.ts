import type { Page } from '@playwright/test';
import type { Chart, Seen } from '#machines/testing/chart.ts';
import type { Step } from '#machines/testing/steps.ts';
import type { DemoSite } from '../support/site.ts';
import type { Timers } from './timers.ts';

export interface World {
  site: DemoSite;
  /** A page that is not yet open, as a guest or as one of the demo's accounts. */
  openAs: (username?: string) => Promise<Page>;
  /** The same for a second person, whose page the path neither watches nor holds up. */
  openOther: (username: string) => Promise<Page>;
  timers: Timers;
  /** The path's sample input, and all its steps after the start. */
  input: unknown;
  steps: Step[];
}

export interface Run {
  /** Causes a step, by the name of its event or call. A delay's entry, if any, runs before it ends. */
  take: Record<string, (step: Step) => Promise<unknown>>;
  /** Holds the page, the calls made and the server against what the chart says. */
  check: (seen: Seen) => Promise<void>;
}

/** Plays a chart's paths on the real site. It is the default export of a `*.driver.ts`. */
export interface Driver {
  chart: Chart;
  /** Whether the site ever starts the chart with this sample input. The default is yes. */
  startsWith?: (input: unknown) => boolean;
  /** Whether a user or a provider can cause this step now. */
  allows: (step: Step, now: Seen) => boolean;
  /** The site takes the next step by itself, so there is nothing to look at yet. */
  isFleeting?: (now: Seen) => boolean;
  /** How many paths an ordinary test run plays, if fewer than usual. */
  ordinaryPaths?: number;
  /** The transitions that nobody can cause, by id, with the reason. */
  excused: Record<string, string>;
  open: (world: World) => Promise<Run>;
}
