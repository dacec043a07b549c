import { useActorRef } from '@xstate/react';
import { useState } from 'react';
import type { Actor, ActorOptions, AnyStateMachine, InputFrom } from 'xstate';
import type { App } from '#actors/shell/app.ts';
import { useApp } from './useApp.ts';

/**
 * Runs a bound chart for as long as the component is mounted. `bind` and `input` are read once:
 * give the component a `key` to start again with others.
 */
export function useBoundActor<Machine extends AnyStateMachine>(
  bind: (app: App) => Machine,
  input?: InputFrom<Machine>,
): Actor<Machine> {
  const app = useApp();
  const [machine] = useState<AnyStateMachine>(() => bind(app));
  const options: ActorOptions<AnyStateMachine> = { input, inspect: app.inspect };
  return useActorRef(machine, options) as Actor<Machine>;
}
