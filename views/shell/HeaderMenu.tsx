import { useSelector } from '@xstate/react';
import {
  Coins,
  Gift,
  LogOut,
  MailWarning,
  Monitor,
  Moon,
  Pencil,
  Settings,
  ShieldCheck,
  Sparkles,
  Sun,
  Tv,
} from 'lucide-react';
import type { ReactElement } from 'react';
import { MAY_ENTER } from '../hubs/screen.ts';
import { LanguageItems } from '../locales/LanguageItems.tsx';
import { formatNumber } from '../locales/format.ts';
import { Badge } from '../ui/Badge.tsx';
import { Menu, MenuChoice, MenuItem, MenuLink, MenuSeparator } from '../ui/Menu.tsx';
import { t } from './texts.ts';
import { useApp } from './useApp.ts';
import { useIdentity, useIsLoggedIn } from './useIdentity.ts';
import { useSettings } from './useSettings.ts';

/** The account menu, of which a guest gets only the theme and the language. It mounts open. */
export default function HeaderMenu({ trigger }: { trigger: ReactElement }): ReactElement {
  const { auth, config } = useApp();
  const isLoggedIn = useIsLoggedIn();
  const { values, save } = useSettings();
  return (
    <Menu defaultOpen trigger={trigger}>
      {isLoggedIn && <AccountItems />}
      {!config().theme?.force_dark_mode && (
        <MenuChoice
          label={t('theme.label')}
          value={values.dark_mode_enabled as '' | '0' | '1'}
          onChange={(dark_mode_enabled) => save({ dark_mode_enabled })}
          options={[
            { value: '', label: t('theme.device'), icon: Monitor },
            { value: '0', label: t('theme.light'), icon: Sun },
            { value: '1', label: t('theme.dark'), icon: Moon },
          ]}
        />
      )}
      <LanguageItems />
      {isLoggedIn && (
        <>
          <MenuSeparator />
          <MenuItem icon={LogOut} onSelect={() => auth.send({ type: 'auth.logout' })}>
            {t('logOut')}
          </MenuItem>
        </>
      )}
    </Menu>
  );
}

function AccountItems(): ReactElement {
  const { root, openModal } = useApp();
  const identity = useIdentity();
  const { user } = identity;
  const { values } = useSettings();
  const { promo, pendingOrders } = useSelector(root, ({ context }) => context.offers);
  const isModel = user.type === 'model';
  return (
    <>
      <div className="max-w-64 px-3 py-2">
        <p className="truncate font-semibold">{user.display_name}</p>
        <p className="truncate text-xs text-muted">@{user.username}</p>
      </div>
      <MenuSeparator />
      {isModel && (
        <MenuLink icon={Tv} to={`/${user.username}`}>
          {t('menu.room')}
        </MenuLink>
      )}
      <MenuLink icon={Coins} to="/account/tokens">
        {t(isModel ? 'menu.earnings' : 'menu.tokens')}
        {pendingOrders.length > 0 && (
          <Badge className="ml-auto">{t('menu.pending', { count: pendingOrders.length })}</Badge>
        )}
      </MenuLink>
      {isModel && (
        <MenuLink icon={Sparkles} to="/creator">
          {t('menu.creator')}
        </MenuLink>
      )}
      {MAY_ENTER.admin(identity) && (
        <MenuLink icon={ShieldCheck} to="/admin">
          {t('menu.admin')}
        </MenuLink>
      )}
      <MenuLink icon={Settings} to="/account">
        {t('menu.settings')}
      </MenuLink>
      {promo && (
        <MenuItem
          icon={Gift}
          onSelect={() => openModal({ name: 'purchase', productId: promo.internal_id })}
        >
          {t('menu.promo', {
            tokens: formatNumber(promo.tokens),
            price: formatNumber(promo.amount, { style: 'currency', currency: 'USD' }),
          })}
        </MenuItem>
      )}
      {!user.email_confirmed && (
        <MenuItem icon={MailWarning} onSelect={() => openModal({ name: 'emailConfirm' })}>
          {t('menu.confirmEmail')}
        </MenuItem>
      )}
      {values.can_change_username === '1' && (
        <MenuItem icon={Pencil} onSelect={() => openModal({ name: 'changeUsername' })}>
          {t('menu.changeUsername')}
        </MenuItem>
      )}
      <MenuSeparator />
    </>
  );
}
