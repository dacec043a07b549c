import { useEffect } from 'react';
import { useApp } from './useApp.ts';

/** Names the page in the tab, in the history and to screen readers. */
export function useTitle(title?: string): void {
  const site = useApp().config().site.display_name;
  useEffect(() => {
    document.title = title ? `${title} · ${site}` : site;
  }, [title, site]);
}
