import type { ReactNode } from 'react';
import type { Resource } from '../shell/useResource.ts';
import { ErrorState, LoadingState } from './States.tsx';

interface LoadedProps<Data> {
  resource: Resource<Data>;
  children: (data: Data) => ReactNode;
}

/** A spinner, a failure with a retry, or the data, which stays in view during a reload. */
export function Loaded<Data>({ resource, children }: LoadedProps<Data>): ReactNode {
  if (resource.isFailed) return <ErrorState error={resource.error} onRetry={resource.reload} />;
  return resource.data === undefined ? <LoadingState /> : children(resource.data);
}
