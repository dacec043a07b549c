import { useEffect } from 'react';
import { isThirdVisit } from '#actors/billing/news.ts';
import { TOKENS_PATH } from '#protocol/billing/rules.ts';
import { useApp } from '../shell/useApp.ts';

/** The address for mails and adverts. It leads to the tokens page, and every third time to the shop. */
export default function TokenFormRedirect(): null {
  const app = useApp();
  useEffect(() => {
    // A timer that is cleared with the effect counts a visit once, however often React runs this.
    const timer = setTimeout(() =>
      app.navigate(TOKENS_PATH + (isThirdVisit(app) ? '?buy' : ''), { replace: true }),
    );
    return () => clearTimeout(timer);
  }, [app]);
  return null;
}
