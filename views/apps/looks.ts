import type { AppLook } from './look.ts';

const LOOKS = Object.values(
  import.meta.glob<AppLook>('./panels/*.tsx', { eager: true, import: 'default' }),
);

export const lookOf = (appId: number): AppLook | undefined =>
  LOOKS.find(({ app }) => app.id === appId);
