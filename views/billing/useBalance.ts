import { useSelector } from '@xstate/react';
import { useApp } from '#views/shell/useApp.ts';

/** The visitor's tokens, as the server last reported them. A guest has none. */
export function useBalance(): number {
  return useSelector(useApp().wallet, (wallet) => wallet.context.tokens);
}
