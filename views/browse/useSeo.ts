import { useEffect } from 'react';

/** Keeps what the server wrote into the first page's head true of later ones. */
export function useSeo(description: string | undefined, canonicalPath: string | undefined): void {
  useEffect(() => {
    const link = document.querySelector<HTMLLinkElement>('link[rel=canonical]');
    if (link && canonicalPath) link.href = new URL(link.href).origin + canonicalPath;
    if (description)
      document.querySelector('meta[name=description]')?.setAttribute('content', description);
  }, [description, canonicalPath]);
}
