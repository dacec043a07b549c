import { useState } from 'react';

interface Editing<Item> {
  open: Item | undefined;
  setOpen: (item: Item) => void;
  close: () => void;
}

/** An editor that takes its list's place. Each starts at the top of the page. */
export function useEditing<Item>(reloadList: () => void): Editing<Item> {
  const [open, setItem] = useState<Item>();
  function setOpen(item: Item | undefined): void {
    setItem(item);
    window.scrollTo(0, 0);
  }
  return {
    open,
    setOpen,
    close() {
      setOpen(undefined);
      reloadList();
    },
  };
}
