import { Plus, SunMoon, Video } from 'lucide-react';
import { useState, type ComponentProps, type ReactElement } from 'react';
import { Link, useLocation } from 'react-router-dom';
import { useBalance } from '../billing/useBalance.ts';
import { HeaderNav } from '../browse/nav/SiteNav.tsx';
import { Avatar } from '../ui/Avatar.tsx';
import { Button, buttonClass, IconButton } from '../ui/Button.tsx';
import { TokenAmount, TokenGlyph } from '../ui/TokenAmount.tsx';
import { LazyPart } from './Crashes.tsx';
import { lazyView } from './lazy-view.ts';
import { t } from './texts.ts';
import { useApp } from './useApp.ts';
import { useIdentity, useIsLoggedIn, useIsSuspended } from './useIdentity.ts';

const InboxButton = lazyView(() => import('../inbox/InboxButton.tsx'));
const HeaderMenu = lazyView(() => import('./HeaderMenu.tsx'));

/** Pages that hold these forms themselves. */
const ACCOUNT_PAGES = /^\/(login|pg-login|register|free-register)(\/|$)/;

export function Header(): ReactElement {
  const app = useApp();
  const { site, customLogo, theme } = app.config();
  const isLoggedIn = useIsLoggedIn();
  const isSuspended = useIsSuspended();
  const userId = useIdentity().user.id;
  return (
    <header className="sticky top-0 z-30 flex h-14 shrink-0 items-center gap-2 border-b border-line bg-surface px-3 sm:px-6">
      <Link
        to="/"
        aria-label={t('home', { site: site.display_name })}
        className="mr-auto flex min-w-8 items-center gap-2 rounded-control"
      >
        <img
          src={customLogo ?? theme?.favicon_url ?? '/favicon.svg'}
          alt=""
          className="h-8 min-w-8 object-contain object-left"
        />
        {!customLogo && (
          <span className="truncate font-display text-xl font-bold tracking-tight max-[22rem]:hidden">
            {site.display_name}
          </span>
        )}
      </Link>
      {!isSuspended && <HeaderNav />}
      {isLoggedIn ? !isSuspended && <MemberActions /> : <GuestActions />}
      {isLoggedIn && !isSuspended && (
        <LazyPart key={userId} placeholder={<span className="w-10 shrink-0" />}>
          <InboxButton />
        </LazyPart>
      )}
      {isLoggedIn && <MenuButton />}
    </header>
  );
}

function GuestActions(): ReactElement {
  const { openModal } = useApp();
  const hasOwnForm = ACCOUNT_PAGES.test(useLocation().pathname);
  return (
    <>
      <MenuButton />
      {!hasOwnForm && (
        <>
          <Button
            variant="ghost"
            className="max-md:hidden"
            onClick={() => openModal({ name: 'signUpPromo' })}
          >
            <TokenGlyph />
            {t('getTokens')}
          </Button>
          <Button
            variant="secondary"
            className="max-sm:px-3"
            onClick={() => openModal({ name: 'login' })}
          >
            {t('logIn')}
          </Button>
          <Button className="max-sm:px-3" onClick={() => openModal({ name: 'signUp' })}>
            {t('signUp')}
          </Button>
        </>
      )}
    </>
  );
}

function MemberActions(): ReactElement {
  const { openModal } = useApp();
  const { user } = useIdentity();
  const balance = useBalance();
  // Earnings are not spending tokens, and a 0 above them reads as lost income.
  const showsBalance = user.type !== 'model' || balance !== 0;
  const compact = 'max-sm:w-10 max-sm:px-0';
  return (
    <>
      {showsBalance && (
        <Link
          to="/account/tokens"
          className={buttonClass({ variant: 'secondary', className: 'max-sm:px-3' })}
        >
          <span className="sr-only">{t('balance')} </span>
          <TokenAmount amount={balance} />
        </Link>
      )}
      {user.type === 'model' ? (
        <Link to="/broadcast" className={buttonClass({ className: compact })}>
          <Video className="size-4" />
          <span className="max-sm:sr-only">{t('broadcast')}</span>
        </Link>
      ) : (
        <Button icon={Plus} className={compact} onClick={() => openModal({ name: 'purchase' })}>
          <span className="max-sm:sr-only">{t('buyTokens')}</span>
        </Button>
      )}
    </>
  );
}

function MenuTrigger(props: Omit<ComponentProps<'button'>, 'children'>): ReactElement {
  const { user } = useIdentity();
  if (user.type === 'guest') {
    return <IconButton icon={SunMoon} label={t('theme.label')} aria-haspopup="menu" {...props} />;
  }
  return (
    <button
      type="button"
      aria-label={t('menu.account')}
      aria-haspopup="menu"
      className="flex shrink-0 cursor-pointer rounded-full"
      {...props}
    >
      <Avatar name={user.display_name} src={user.avatar} />
    </button>
  );
}

/** The menu's code loads on the first press, which keeps it out of the first page. */
function MenuButton(): ReactElement {
  const [isWanted, setWanted] = useState(false);
  if (!isWanted) return <MenuTrigger onClick={() => setWanted(true)} />;
  return (
    <LazyPart placeholder={<MenuTrigger />}>
      <HeaderMenu trigger={<MenuTrigger />} />
    </LazyPart>
  );
}
