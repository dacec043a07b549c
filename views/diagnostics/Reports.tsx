import { useEffect } from 'react';
import { startReports } from '#actors/diagnostics/reports.ts';
import { useApp } from '../shell/useApp.ts';

/** Mounted while someone is logged in. */
export default function Reports(): null {
  const app = useApp();
  useEffect(() => startReports(app), [app]);
  return null;
}
