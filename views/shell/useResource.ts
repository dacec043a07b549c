import { useSelector } from '@xstate/react';
import { useEffect } from 'react';
import { bindResource, type Loader } from '#actors/shell/resource.ts';
import { useBoundActor } from './useBoundActor.ts';

export interface Resource<Data> {
  /** Kept during a reload, and dropped when the parameters change. */
  data: Data | undefined;
  error: unknown;
  isLoading: boolean;
  isFailed: boolean;
  reload: () => void;
}

/** Loads `params` with `loader`, and again whenever their JSON changes. */
export function useResource<Data, Params = undefined>(
  loader: Loader<Data, Params>,
  params?: Params,
): Resource<Data> {
  const actor = useBoundActor((app) => bindResource(app, loader));
  const snapshot = useSelector(actor, (current) => current);
  const json = JSON.stringify({ params });

  useEffect(() => {
    actor.send({ type: 'resource.load', params: (JSON.parse(json) as { params: unknown }).params });
  }, [actor, json]);

  const isFailed = snapshot.hasTag('failed');
  return {
    data: snapshot.context.data as Data | undefined,
    error: snapshot.context.error,
    isLoading: !isFailed && !snapshot.hasTag('loaded'),
    isFailed,
    reload: () => actor.send({ type: 'resource.reload' }),
  };
}
