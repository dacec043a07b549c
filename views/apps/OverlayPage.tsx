import { Crown } from 'lucide-react';
import { useEffect, useEffectEvent, type ReactElement } from 'react';
import { createPortal } from 'react-dom';
import { useLocation } from 'react-router-dom';
import { loadOverlay } from '#actors/apps/calls.ts';
import { appRefusals } from '#protocol/apps/refusals.ts';
import { reword } from '../locales/language.ts';
import { useResource } from '../shell/useResource.ts';
import { TokenAmount } from '../ui/TokenAmount.tsx';
import { t } from './texts.ts';

const REFRESH_MS = 1500;
const PLATE = 'rounded-2xl bg-black/75 px-5 py-3 wrap-anywhere';
const BARE_PAGE =
  'html, body { background: none !important; color-scheme: normal !important } #root { display: none }';

/** A see-through page for OBS to paint over the camera. Its token is in the fragment. */
export default function OverlayPage(): ReactElement {
  const { data, error, isLoading, reload } = useResource(loadOverlay, {
    query: { token: useLocation().hash.slice(1) },
  });
  const isRevoked = appRefusals.feed_token_wrong.is(error);
  const refresh = useEffectEvent(reload);
  useEffect(() => {
    if (isLoading || isRevoked) return;
    const timer = setTimeout(refresh, REFRESH_MS);
    return () => clearTimeout(timer);
  }, [isLoading, isRevoked]);

  const { tips = [], panel, king } = (isRevoked ? undefined : data) ?? {};
  return createPortal(
    <div className="fixed inset-6 flex flex-col items-start gap-3 font-display text-2xl font-bold text-white">
      <style>{BARE_PAGE}</style>
      {isRevoked && <p className={PLATE}>{reword(error.message)}</p>}
      {panel && (
        <dl className={`${PLATE} grid max-w-xl grid-cols-[auto_auto] gap-x-5`}>
          {([1, 2] as const).map((row) => [
            <dt key={`label ${row}`} className="font-medium text-white/80">
              {panel[`row${row}_label`]}
            </dt>,
            <dd key={row}>{panel[`row${row}_value`]}</dd>,
          ])}
        </dl>
      )}
      {king && (
        <p className={`${PLATE} flex items-center gap-3`}>
          <Crown role="img" aria-label={t('bar.king')} className="size-7 fill-accent text-accent" />
          {king.username}
          <TokenAmount amount={king.tip} />
        </p>
      )}
      <ul className="mt-auto flex max-w-xl flex-col-reverse items-start gap-2">
        {tips.map(({ id, username, tokens }) => (
          <li key={id} className={`${PLATE} animate-rise border-l-8 border-accent`}>
            {t('overlay.tipped', { name: username || t('overlay.someone'), tokens })}
          </li>
        ))}
      </ul>
    </div>,
    document.body,
  );
}
