import { createRoot } from 'react-dom/client';
import { BrowserRouter } from 'react-router-dom';
import { createApi } from '#actors/shell/api.ts';
import { lastLanguage } from '#actors/shell/language.ts';
import { startApp } from '#actors/shell/root.ts';
import { describeFailure } from '#views/locales/failure.ts';
import { showLanguage } from '#views/locales/language.ts';
import { navigate } from '#views/shell/navigation.ts';
import { Shell } from '#views/shell/Shell.tsx';
import { AppContext } from '#views/shell/useApp.ts';
import { Pages, preloadPage, preloadRoomOnHover } from './Pages.tsx';
import './styles.css';

const app = startApp({
  api: createApi(import.meta.env.VITE_API_ORIGIN as string | undefined),
  version: document.querySelector<HTMLMetaElement>('meta[name=version]')?.content ?? '',
  navigate,
  describeFailure,
  showLanguage,
});
preloadPage(location.pathname);
preloadRoomOnHover();

function draw(): void {
  createRoot(document.getElementById('root') as HTMLElement).render(
    <AppContext value={app}>
      <BrowserRouter>
        <Shell>
          <Pages />
        </Shell>
      </BrowserRouter>
    </AppContext>,
  );
}

// If the language does not load, the site starts in English and says so.
void showLanguage(lastLanguage()).then(draw, draw);
