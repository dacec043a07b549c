import { useSelector } from '@xstate/react';
import { useEffect } from 'react';
import { bindViewer } from '#actors/media/viewer.ts';
import type { ViewerContext } from '#machines/media/viewer.machine.ts';
import { useApp } from '#views/shell/useApp.ts';
import { useBoundActor } from '#views/shell/useBoundActor.ts';

export interface Viewer extends ViewerContext {
  isMissing: boolean;
  isFailed: boolean;
  select: (index: number) => void;
  refresh: () => void;
}

/** Keeps the item with this id open for as long as the component is mounted. */
export function useViewer(id: number): Viewer {
  const app = useApp();
  const actor = useBoundActor(bindViewer);
  const snapshot = useSelector(actor, (current) => current);

  useEffect(() => {
    actor.send({ type: 'viewer.open', id });
    return () => actor.send({ type: 'viewer.close' });
  }, [actor, id]);

  useEffect(
    () =>
      app.onIdentity(({ user }, previous) => {
        if (user.ageVerification.required !== previous.user.ageVerification.required)
          actor.send({ type: 'viewer.refresh' });
      }),
    [app, actor],
  );

  return {
    ...snapshot.context,
    isMissing: snapshot.hasTag('missing'),
    isFailed: snapshot.hasTag('failed'),
    select: (index) => actor.send({ type: 'viewer.select', index }),
    refresh: () => actor.send({ type: 'viewer.refresh' }),
  };
}
