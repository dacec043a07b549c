import { fromCallback, fromPromise, type EventObject } from 'xstate';

const complaint = (id: string): Error =>
  new Error(`The chart started "${id}", which nothing has provided. Bind it in actors/.`);

/** Stands for a call until `actors/` provides the real one. */
export function unbound<Output, Input = void>() {
  return fromPromise<Output, Input>(({ self }) => Promise.reject(complaint(self.id)));
}

/** Stands for something that runs while a state is active, such as a socket or a player. */
export function unboundActivity<Input = void, Command extends EventObject = EventObject>() {
  return fromCallback<Command, Input>(({ self }) => {
    throw complaint(self.id);
  });
}

/** Stands for an action on the outside world. `Params` is what the chart tells it. */
export function effect<Params = undefined>(): (_: unknown, params: Params) => void {
  return () => {};
}
