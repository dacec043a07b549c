import { useSelector } from '@xstate/react';
import clsx from 'clsx';
import { MailWarning, Megaphone, TriangleAlert, WifiOff, X, type LucideIcon } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { IconButton } from '../ui/Button.tsx';
import { t } from './texts.ts';
import { useApp } from './useApp.ts';
import { useIdentity } from './useIdentity.ts';

const barClass = 'flex min-h-7 items-center gap-2 px-3 text-xs sm:px-6';

/** A line that the visitor can put away until the next visit. */
function Bar(props: { icon: LucideIcon; className: string; children: ReactNode }): ReactNode {
  const { icon: Icon, className, children } = props;
  const [isDismissed, setDismissed] = useState(false);
  if (isDismissed) return null;
  return (
    <div className={clsx(barClass, className)}>
      <Icon className="size-4 shrink-0" />
      <p className="min-w-0 flex-1 py-1 wrap-break-word text-ink">{children}</p>
      <IconButton
        size="sm"
        icon={X}
        label={t('notices.dismiss')}
        onClick={() => setDismissed(true)}
      />
    </div>
  );
}

function DemoBar(): ReactElement {
  const linkClass = 'py-1.5 whitespace-nowrap underline underline-offset-2 hover:no-underline';
  return (
    <div data-theme="dark" className={clsx(barClass, 'bg-stage text-muted')}>
      <strong className="text-accent-ink">{t('notices.demo')}</strong>
      <span className="max-sm:sr-only">{t('notices.demoText')}</span>
      <span className="ml-auto flex gap-4 text-ink">
        <a href="/statecharts/" className={linkClass}>
          {t('notices.statecharts')}
        </a>
        <Link to="/tester" className={linkClass}>
          {t('notices.tester')}
        </Link>
        <Link to="/tester#mail" state={{ preventScroll: true }} className={linkClass}>
          {t('notices.mail')}
        </Link>
      </span>
    </div>
  );
}

export function SiteNotices(): ReactElement {
  const app = useApp();
  const { demo, isUsingDevDb, missingParts, bbPost } = app.config();
  const { user, is_site_closed } = useIdentity();
  return (
    // On a phone held sideways, a room or the console needs this height for its controls.
    <aside
      aria-label={t('notices.label')}
      className="shrink-0 empty:hidden sideways:[:has([data-layout=fill])>&]:hidden"
    >
      {demo && <DemoBar />}
      {isUsingDevDb && !demo && (
        <Bar icon={TriangleAlert} className="bg-warning-soft text-warning">
          {t('notices.testData')}
        </Bar>
      )}
      {is_site_closed && (
        <Bar icon={Megaphone} className="bg-info-soft text-info">
          {t('notices.closed')}{' '}
          {user.isAdmin && (
            <Link to="/admin/opening" className="link">
              {t('notices.opening')}
            </Link>
          )}
        </Bar>
      )}
      {missingParts.map(({ part, effect, remedy }) => (
        <Bar key={part} icon={TriangleAlert} className="bg-warning-soft text-warning">
          <strong>{effect}</strong> {remedy}
        </Bar>
      ))}
      {bbPost && (
        <Bar icon={Megaphone} className="bg-info-soft text-info">
          {bbPost}
        </Bar>
      )}
      {user.email && !user.email_confirmed && (
        <Bar icon={MailWarning} className="bg-accent-soft text-accent-ink">
          {t('notices.unconfirmed')}{' '}
          <button
            type="button"
            className="link"
            onClick={() => app.openModal({ name: 'emailConfirm' })}
          >
            {t('notices.confirm')}
          </button>
        </Bar>
      )}
    </aside>
  );
}

/** Floats under the header, so that a video does not jump when the connection drops. */
export function OfflineNotice(): ReactElement {
  const isLost = useSelector(useApp().lobby, (current) => current.hasTag('lost'));
  return (
    <div
      role="status"
      className="pointer-events-none sticky top-14 z-30 flex h-0 items-start justify-center"
    >
      {isLost && (
        <p className="mt-2 flex animate-fade items-center gap-2 rounded-full bg-warning-soft px-4 py-1.5 text-sm font-medium text-warning shadow-overlay">
          <WifiOff className="size-4" />
          {t('notices.offline')}
        </p>
      )}
    </div>
  );
}
