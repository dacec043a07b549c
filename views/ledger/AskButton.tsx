import type { LucideIcon } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import type { Command } from '#actors/shell/action.ts';
import { useAction } from '../shell/useAction.ts';
import { Button, type ButtonLook } from '../ui/Button.tsx';
import { ConfirmDialog } from '../ui/ConfirmDialog.tsx';

/** Names an input, and gives it the refusal that is about it. */
export type FieldOf = (name: string) => { name: string; error: string | undefined };

interface AskProps<Input, Output> {
  label: string;
  /** The dialog's. The label is the default, as it is for the button that acts. */
  title?: string;
  confirmLabel?: string;
  description?: ReactNode;
  danger?: boolean;
  command: Command<Input, Output>;
  request: (values: Record<string, string>) => NoInfer<Input>;
  onDone: (output: Output) => void;
  children?: (field: FieldOf) => ReactNode;
}

function Ask<Input, Output>(
  props: AskProps<Input, Output> & { onClose: () => void },
): ReactElement {
  const { label, title = label, confirmLabel = label, description, danger, onClose } = props;
  const [names, setNames] = useState<string[]>([]);
  const action = useAction(props.command, (output) => {
    onClose();
    props.onDone(output);
  });
  return (
    <ConfirmDialog
      {...{ title, confirmLabel, description, danger, onClose }}
      busy={action.isBusy}
      error={names.some(action.fieldError) ? undefined : action.errorText}
      onConfirm={(values) => {
        setNames(Object.keys(values));
        action.run(props.request(values));
      }}
    >
      {props.children?.((name) => ({ name, error: action.fieldError(name) }))}
    </ConfirmDialog>
  );
}

/** A button that asks before it acts, with a small form if it has children. */
export function AskButton<Input, Output>({
  variant = 'secondary',
  size = 'sm',
  icon,
  disabled,
  ...ask
}: AskProps<Input, Output> & ButtonLook & { icon?: LucideIcon; disabled?: boolean }): ReactElement {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button
        {...{ variant, size, icon, disabled }}
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
      >
        {ask.label}
      </Button>
      {isOpen && <Ask {...ask} onClose={() => setOpen(false)} />}
    </>
  );
}
