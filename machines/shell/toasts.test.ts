import { expect, it } from 'vitest';
import { createActor, SimulatedClock } from 'xstate';
import { toastsMachine } from './toasts.machine.ts';

function start() {
  const clock = new SimulatedClock();
  const actor = createActor(toastsMachine, { clock }).start();
  return {
    clock,
    show: (text, sticky = false) =>
      actor.send({ type: 'toast.show', toast: { appearance: 'info', text, sticky } }),
    shown: () => actor.getSnapshot().context.toasts.map(({ text }) => text),
  };
}

it('gives each toast its own 2.5 seconds, and a repeated one a fresh start', () => {
  const { clock, show, shown } = start();
  show('a');
  show('b');
  clock.increment(1000);
  show('a');
  clock.increment(1499);
  expect(shown()).toEqual(['b', 'a']);
  clock.increment(1);
  expect(shown()).toEqual(['a']);
  clock.increment(1000);
  expect(shown()).toEqual([]);
});

it('drops the oldest toast in a flood, but not a sticky one', () => {
  const { show, shown } = start();
  show('sticky', true);
  for (const text of 'abcdef') show(text);
  expect(shown()).toEqual(['sticky', 'd', 'e', 'f']);
});
