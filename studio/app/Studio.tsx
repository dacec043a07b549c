import { Menu, X } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { Link, Route, Routes, useLocation } from 'react-router-dom';
import { ChangedChartPage, ChangesPage } from './ChangesPage.tsx';
import { ChartPage } from './ChartPage.tsx';
import { StudioContext, type StudioParts } from './context.ts';
import { LifecyclesPage } from './LifecyclesPage.tsx';
import { LivePage } from './LivePage.tsx';
import { OverviewPage } from './OverviewPage.tsx';
import { NotFound } from './parts.tsx';
import { Sidebar } from './Sidebar.tsx';
import { ThemeButton } from './ThemeButton.tsx';

export function Studio({ data, feed }: StudioParts): ReactNode {
  const parts = useMemo(() => ({ data, feed }), [data, feed]);
  // On a phone the menu covers the page, and is open only until the next navigation.
  const location = useLocation();
  const [menuOpenedAt, setMenuOpenedAt] = useState<typeof location>();
  const isMenuOpen = menuOpenedAt === location;

  return (
    <StudioContext value={parts}>
      <div className="studio" data-menu={isMenuOpen ? 'open' : 'closed'}>
        <header className="brand">
          <button
            className="quiet menu-button"
            aria-label="Menu"
            aria-expanded={isMenuOpen}
            onClick={() => setMenuOpenedAt(isMenuOpen ? undefined : location)}
          >
            {isMenuOpen ? <X /> : <Menu />}
          </button>
          <Link to="/">
            Footlight <span>statecharts</span>
          </Link>
          <ThemeButton />
        </header>
        <Sidebar />
        <main>
          <Routes>
            <Route index element={<OverviewPage />} />
            <Route path="lifecycles" element={<LifecyclesPage />} />
            <Route path="live" element={<LivePage />} />
            <Route path="changes" element={<ChangesPage />} />
            <Route path="changes/:chart" element={<ChangedChartPage />} />
            <Route path=":chart" element={<ChartPage />} />
            <Route path="*" element={<NotFound what="page" />} />
          </Routes>
        </main>
      </div>
    </StudioContext>
  );
}
