import { Moon, Sun } from 'lucide-react';
import { useMemo, useState, type ReactElement } from 'react';
import { createPortal } from 'react-dom';
import type { App } from '#actors/shell/app.ts';
import { paletteCss } from '#protocol/brands/palette.ts';
import { pictureUrl, type BrandDraft } from '#protocol/brands/routes.ts';
import { API_PREFIX } from '#protocol/route.ts';
import { BrowseHeading } from '../../browse/BrowseHeading.tsx';
import { Footer } from '../../browse/nav/Footer.tsx';
import { placeOf } from '../../browse/place.ts';
import { GridSkeleton, RoomGrid } from '../../browse/RoomGrid.tsx';
import { useListing } from '../../browse/useListing.ts';
import { reword } from '../../locales/language.ts';
import { Header } from '../../shell/Header.tsx';
import { AppContext, useApp } from '../../shell/useApp.ts';
import { IconButton } from '../../ui/Button.tsx';
import { t } from '../texts.ts';

const ROOMS = 6;

/** The app as it would be under this name and logo. */
function useBrandedApp({ display_name, logo, favicon }: BrandDraft): App {
  const app = useApp();
  return useMemo(() => {
    const { site, theme, ...rest } = app.config();
    const config = {
      ...rest,
      site: { ...site, display_name },
      theme: { ...theme, favicon_url: pictureUrl(favicon) },
      customLogo: pictureUrl(logo),
    };
    return Object.create(app, { config: { value: () => config } }) as App;
  }, [app, display_name, logo, favicon]);
}

function HomePage({ heading }: { heading: string }): ReactElement {
  const { live, about } = useListing({ genderHide: '', perPage: ROOMS });
  const h1 = heading || reword(about?.seo.h1 ?? '');
  return (
    <>
      <Header />
      <main className="flex flex-col gap-4 p-3 sm:p-6">
        <BrowseHeading place={placeOf('/', null)} seo={{ h1 }} />
        {live.length > 0 ? (
          <RoomGrid rooms={live} size="small" />
        ) : (
          <GridSkeleton count={ROOMS} size="small" />
        )}
      </main>
      <Footer />
    </>
  );
}

/** Our own style sheets, without that of the brand under which this console is open. */
const ownStyles = (): Node[] =>
  [...document.head.querySelectorAll('style, link[rel=stylesheet]')]
    .filter((node) => !node.getAttribute('href')?.startsWith(API_PREFIX))
    .map((node) => node.cloneNode(true));

/** The real header, rooms and footer, in a frame that the draft's CSS cannot reach out of. */
export function Preview({ draft }: { draft: BrandDraft }): ReactElement {
  const app = useBrandedApp(draft);
  const [body, setBody] = useState<HTMLElement>();
  const [wantsDark, setWantsDark] = useState(false);
  const isDark = wantsDark || draft.force_dark_mode;
  const page = (
    <AppContext value={app}>
      <style>{paletteCss(draft) + draft.custom_css}</style>
      <div inert data-theme={isDark ? 'dark' : 'light'} className="min-h-dvh bg-canvas text-ink">
        <HomePage heading={draft.h1_content} />
      </div>
    </AppContext>
  );
  return (
    <div className="overflow-hidden rounded-card border bg-surface shadow-card">
      <div className="flex h-11 items-center gap-2 border-b bg-soft pr-1.5 pl-3 text-sm">
        <img src={pictureUrl(draft.favicon) ?? '/favicon.svg'} alt="" className="size-4" />
        <span className="min-w-0 flex-1 truncate text-muted">
          {draft.domain || t('preview.title')}
        </span>
        <IconButton
          size="sm"
          icon={isDark ? Sun : Moon}
          label={t(isDark ? 'preview.light' : 'preview.dark')}
          disabled={draft.force_dark_mode}
          onClick={() => setWantsDark(!isDark)}
        />
      </div>
      <iframe
        title={t('preview.title')}
        srcDoc="<!doctype html>"
        className="block h-80 w-full xl:h-[min(40rem,100dvh-14rem)]"
        onLoad={({ currentTarget: { contentDocument } }) => {
          contentDocument?.head.append(...ownStyles());
          setBody(contentDocument?.body);
        }}
      />
      {body && createPortal(page, body)}
    </div>
  );
}
