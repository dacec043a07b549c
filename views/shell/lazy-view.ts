import { lazy, type ComponentType, type LazyExoticComponent } from 'react';

const CHUNK_TIMEOUT_MS = 120_000;

/** Browsers wait for ever on a script that has stalled. */
export function loadChunk<Module>(load: () => Promise<Module>): Promise<Module> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(
      () => reject(new Error(`Loading a script timed out after ${CHUNK_TIMEOUT_MS / 1000} s.`)),
      CHUNK_TIMEOUT_MS,
    );
    load()
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}

/** React's `lazy`, with a time limit. */
export function lazyView<Props>(
  load: () => Promise<{ default: ComponentType<Props> }>,
): LazyExoticComponent<ComponentType<Props>> {
  return lazy(() => loadChunk(load));
}
