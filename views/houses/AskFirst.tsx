import { useState, type ReactElement, type ReactNode } from 'react';
import type { Command } from '#actors/shell/action.ts';
import { useAction } from '../shell/useAction.ts';
import { Button, type ButtonLook } from '../ui/Button.tsx';
import { ConfirmDialog } from '../ui/ConfirmDialog.tsx';

interface AskFirstProps<Input> extends Pick<ButtonLook, 'variant'> {
  label: string;
  /** The button's label serves for these two unless they are given. */
  title?: string;
  confirmLabel?: string;
  description?: string;
  danger?: boolean;
  command: Command<Input, unknown>;
  /** From the named fields among the children. */
  inputOf: (values: Record<string, string>) => NoInfer<Input>;
  onDone: () => void;
  children?: ReactNode;
}

/** A button whose call is made once its dialog has been confirmed. */
export function AskFirst<Input>(props: AskFirstProps<Input>): ReactElement {
  const { label, title = label, confirmLabel = label, variant = 'secondary' } = props;
  const [isOpen, setOpen] = useState(false);
  const action = useAction(props.command, () => {
    setOpen(false);
    props.onDone();
  });
  return (
    <>
      <Button size="sm" variant={variant} aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {label}
      </Button>
      {isOpen && (
        <ConfirmDialog
          {...{ title, confirmLabel }}
          description={props.description}
          danger={props.danger}
          busy={action.isBusy}
          error={action.errorText}
          onConfirm={(values) => action.run(props.inputOf(values))}
          onClose={() => {
            setOpen(false);
            action.reset();
          }}
        >
          {props.children}
        </ConfirmDialog>
      )}
    </>
  );
}
