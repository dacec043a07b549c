import { createContext } from 'react';

/** Tells the console whom the model is on a speed date with. That picture does not go through the room. */
export const NameDate = createContext<(name: string | undefined) => void>(() => {});
