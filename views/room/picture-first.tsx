import {
  createContext,
  startTransition,
  use,
  useCallback,
  useEffect,
  useState,
  type ComponentType,
  type ReactElement,
  type ReactNode,
} from 'react';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { lazyView } from '../shell/lazy-view.ts';

const LONGEST_WAIT_MS = 1000;

const Turn = createContext({ isWaiting: false, onPicture: (): void => {} });

/** Gives the video a head start, as the room's lesser parts would compete for the main thread. */
export function PictureFirst({
  room: { stream },
  children,
}: {
  room: RoomRecord;
  children: ReactNode;
}): ReactElement {
  const [isWaiting, setWaiting] = useState(Boolean(stream));
  const onPicture = useCallback(() => startTransition(() => setWaiting(false)), []);
  useEffect(() => {
    const timer = setTimeout(onPicture, LONGEST_WAIT_MS);
    return () => clearTimeout(timer);
  }, [onPicture]);
  return <Turn value={{ isWaiting, onPicture }}>{children}</Turn>;
}

export const useOnPicture = (): (() => void) => use(Turn).onPicture;

/** A `lazyView` that is fetched and drawn once the video has had its head start. */
export function afterPicture<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
): ComponentType<Props> {
  const View: ComponentType<Props> = lazyView(load);
  return function AfterPicture(props) {
    return use(Turn).isWaiting ? null : <View {...props} />;
  };
}
