import { fromPromise } from 'xstate';
import { resourceMachine } from '#machines/shell/resource.machine.ts';
import type { App } from './app.ts';

/** Fetches one thing. `signal` aborts when the page asks for something else or closes. */
export type Loader<Data, Params = undefined> = (
  app: App,
  params: Params,
  signal: AbortSignal,
) => Promise<Data>;

export function bindResource<Data, Params>(
  app: App,
  loader: Loader<Data, Params>,
): typeof resourceMachine {
  return resourceMachine.provide({
    actors: {
      load: fromPromise<unknown, { params: unknown }>(({ input, signal }) =>
        loader(app, input.params as Params, signal),
      ),
    },
  });
}
