import { createContext } from 'react';

/** A room's page names itself here while its public video plays, and gives null otherwise. */
export const FloatContext = createContext<(username: string | null) => void>(() => {});
