import { fromPromise } from 'xstate';
import { actionMachine, type Attempt } from '#machines/shell/action.machine.ts';
import type { App } from './app.ts';

/** Changes one thing. A spending call passes `idempotencyKey` on to `app.api`. */
export type Command<Input = void, Output = unknown> = (
  app: App,
  input: Input,
  idempotencyKey: string,
) => Promise<Output>;

/** Not randomUUID, which a page served over plain HTTP does not have. */
export const newIdempotencyKey = (): string => crypto.getRandomValues(new Uint32Array(4)).join('-');

export function bindAction<Input, Output>(
  app: App,
  command: Command<Input, Output>,
): typeof actionMachine {
  return actionMachine.provide({
    actors: {
      call: fromPromise<unknown, Attempt>(({ input: { input, key } }) =>
        command(app, input as Input, key),
      ),
    },
  });
}
