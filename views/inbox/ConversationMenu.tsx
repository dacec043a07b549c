import {
  Archive,
  Ban,
  EllipsisVertical,
  Trash2,
  Tv,
  UserCheck,
  UserMinus,
  UserPlus,
} from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { actOnPerson, type Deed } from '#actors/inbox/calls.ts';
import { canAddFriend } from '#protocol/inbox/records.ts';
import type { Thread } from '#protocol/inbox/routes.ts';
import { useAction } from '../shell/useAction.ts';
import { IconButton } from '../ui/Button.tsx';
import { ConfirmDialog } from '../ui/ConfirmDialog.tsx';
import { Menu, MenuItem, MenuLink, MenuSeparator } from '../ui/Menu.tsx';
import { t } from './texts.ts';

interface MenuProps {
  thread: Omit<Thread, 'messages'>;
  onLeave: () => void;
  onChange: () => void;
}

export function ConversationMenu({ thread, onLeave, onChange }: MenuProps): ReactElement {
  const { contact, friendStatus, pmAllow, isBlocked } = thread;
  const { username } = contact;
  const [isDeleting, setDeleting] = useState(false);
  const act = useAction(actOnPerson, (_, { deed }) =>
    deed === 'close' || deed === 'delete' ? onLeave() : onChange(),
  );
  const doing = (deed: Deed) => (): void => act.run({ deed, username });

  return (
    <>
      <Menu trigger={<IconButton icon={EllipsisVertical} label={t('thread.menu')} />}>
        {contact.isModel && (
          <MenuLink icon={Tv} to={`/${username}`}>
            {t('thread.room')}
          </MenuLink>
        )}
        {!isBlocked && canAddFriend(pmAllow, friendStatus) && (
          <MenuItem icon={UserPlus} onSelect={doing('befriend')}>
            {t('deeds.befriend')}
          </MenuItem>
        )}
        {friendStatus === 'TO_CONFIRM' && (
          <MenuItem icon={UserCheck} onSelect={doing('accept')}>
            {t('deeds.acceptFriend')}
          </MenuItem>
        )}
        {friendStatus && friendStatus !== 'TO_CONFIRM' && (
          <MenuItem icon={UserMinus} onSelect={doing('unfriend')}>
            {t(friendStatus === 'CONFIRMED' ? 'deeds.unfriend' : 'deeds.withdraw')}
          </MenuItem>
        )}
        <MenuItem icon={Archive} onSelect={doing('close')}>
          {t('deeds.close')}
        </MenuItem>
        <MenuSeparator />
        <MenuItem icon={Ban} onSelect={doing(isBlocked ? 'unblock' : 'block')}>
          {t(isBlocked ? 'deeds.unblock' : 'deeds.block')}
        </MenuItem>
        <MenuItem icon={Trash2} onSelect={() => setDeleting(true)}>
          {t('deeds.delete')}
        </MenuItem>
      </Menu>
      {isDeleting && (
        <ConfirmDialog
          danger
          title={t('thread.deleteTitle')}
          description={t('thread.deleteText', { name: contact.displayName })}
          confirmLabel={t('deeds.delete')}
          busy={act.isBusy}
          onConfirm={doing('delete')}
          onClose={() => setDeleting(false)}
        />
      )}
    </>
  );
}
