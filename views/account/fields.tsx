import type { ComponentProps, ReactElement } from 'react';
import { PASSWORD_LENGTH } from '#protocol/account/rules.ts';
import { PasswordField, TextField } from '../ui/Field.tsx';
import { t } from './texts.ts';

type Props = Partial<ComponentProps<typeof TextField>>;

export function UsernameField(props: Props): ReactElement {
  return (
    <TextField
      label={t('fields.username')}
      hint={t('fields.usernameHint')}
      autoComplete="username"
      autoCapitalize="none"
      spellCheck={false}
      {...props}
    />
  );
}

export function EmailField(props: Props): ReactElement {
  return <TextField label={t('fields.email')} type="email" autoComplete="email" {...props} />;
}

export function NewPasswordField(props: Props): ReactElement {
  return (
    <PasswordField
      label={t('fields.password')}
      hint={t('fields.passwordHint', { min: PASSWORD_LENGTH.min })}
      autoComplete="new-password"
      {...props}
    />
  );
}

export function CodeField(props: Props): ReactElement {
  return (
    <TextField
      required
      name="code"
      label={t('fields.code')}
      hint={t('fields.codeHint')}
      autoComplete="one-time-code"
      autoCapitalize="none"
      spellCheck={false}
      {...props}
    />
  );
}

export function CurrentPasswordField(props: Props): ReactElement {
  return (
    <PasswordField
      required
      name="password"
      label={t('fields.currentPassword')}
      autoComplete="current-password"
      {...props}
    />
  );
}
