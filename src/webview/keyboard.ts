import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Action } from './actions';
import { send, useMessages } from './host';

const KEY_NAMES: Readonly<Record<string, string>> = {
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowUp: '↑',
  ArrowDown: '↓',
  Escape: 'Esc',
  ' ': 'Space',
};

export const nameOfKey = (key: string): string => KEY_NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key);

/** Between typed moves the field is empty, and has no use for the arrows, Space or undo. */
const EMPTY_MOVE_FIELD = '#move:placeholder-shown';

/** Whether the key belongs to VS Code, or to the control that has the focus. */
function isTaken(event: KeyboardEvent): boolean {
  const target = event.target as Element;
  // AltGr, which many layouts need for brackets, arrives as Ctrl and Alt.
  const chord = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState('AltGraph');
  if (event.defaultPrevented || chord) return true;
  if (target.matches(EMPTY_MOVE_FIELD)) return !/^(Arrow|Home|End| )/.test(event.key);
  if (target.closest('input, textarea')) return true;
  if (target.closest('select')) return ['ArrowUp', 'ArrowDown', ' '].includes(event.key);
  return [' ', 'Enter'].includes(event.key) && target.closest('button:not([tabindex="-1"])') !== null;
}

/** Ctrl+Z and its opposite change the game, except from a field with text, which has a history of its own. */
function undoInGame(event: KeyboardEvent, key: string): void {
  const chord = (event.ctrlKey || event.metaKey) && !event.altKey;
  const typing = (event.target as Element).matches(`input:not(${EMPTY_MOVE_FIELD}), textarea`);
  if (!chord || !['z', 'y'].includes(key)) return;
  // VS Code would otherwise act on the key as well, and in a file's editor that changes the file.
  event.stopPropagation();
  if (typing) return;
  event.preventDefault();
  send({ type: key === 'y' || event.shiftKey ? 'redo' : 'undo' });
}

/** A pause this long ends a run of typing, as a click or an arrow key does. */
const TYPING_PAUSE_MS = 1000;

/** Longer than the gap between two letters of a word. */
const WAIT_MS = 500;

/**
 * Listens on the document, so the keys work as soon as the panel has the focus. Text is never taken for shortcuts: an
 * open comment box gets it wherever the focus is. With no box, a capital or a letter that does nothing shows that a
 * word is being typed, and so does any letter that follows one whose action waits.
 */
export function useShortcuts(actions: readonly Action[]): void {
  const latest = useRef(actions);
  latest.current = actions;
  useLayoutEffect(() => {
    let typingUntil = 0;
    let waiting: { run: () => void; timer: ReturnType<typeof setTimeout> } | undefined;
    function endWait(isMeant: boolean) {
      const ended = waiting;
      waiting = undefined;
      clearTimeout(ended?.timer);
      if (isMeant) ended?.run();
    }
    function onKeyDown(event: KeyboardEvent) {
      const isCharacter = event.key.length === 1;
      const key = isCharacter ? event.key.toLowerCase() : event.key;
      const isText = isCharacter || ['Backspace', 'Delete', 'Dead', 'Process'].includes(key);
      if (waiting && (event.repeat || key === 'Shift')) return;
      const followsLetter = waiting !== undefined && isText;
      endWait(!isText);
      if (latest.current.length > 0) undoInGame(event, key);
      // Enter saves a comment and closes its box, though it may have been meant as a new line.
      if ((event.target as Element).matches('textarea'))
        typingUntil = key === 'Escape' ? 0 : event.timeStamp + TYPING_PAUSE_MS;
      if (isTaken(event)) return;
      const box = document.querySelector<HTMLElement>('.notes textarea');
      if (box && isText) return box.focus();
      const { run, waits, repeats } = latest.current.find(({ keys }) => keys.includes(key)) ?? {};
      const beginsWord = /^\p{L}$/u.test(key) && (!run || event.shiftKey);
      const isTyping = isText && (event.timeStamp < typingUntil || followsLetter || beginsWord);
      if (isTyping) typingUntil = event.timeStamp + TYPING_PAUSE_MS;
      if (!run) return;
      if (!isText) typingUntil = 0;
      event.preventDefault();
      if (isTyping || (event.repeat && !repeats)) return;
      if (waits) waiting = { run: () => run(key), timer: setTimeout(() => endWait(true), WAIT_MS) };
      else run(key);
    }
    function onPointerDown() {
      typingUntil = 0;
      endWait(true);
    }
    const listening = new AbortController();
    document.addEventListener('keydown', onKeyDown, listening);
    document.addEventListener('pointerdown', onPointerDown, listening);
    return () => listening.abort();
  }, []);
}

/**
 * Handlers for the page's root. After a click on a control the root takes the focus, or Space would press the control
 * again. It also does after a press on the pieces, which moves no focus by itself.
 */
export function useFocusAfterPointer() {
  const byPointer = useRef(false);
  const takeFocus = ({ currentTarget }: Event) => (currentTarget as HTMLElement).focus({ preventScroll: true });
  const release = (control: string) => (event: Event) => {
    const focused = document.activeElement;
    const inPopup = focused?.closest('[role="menu"], [role="dialog"]');
    if (byPointer.current && focused?.matches(control) && !inPopup) takeFocus(event);
  };
  return {
    onPointerDown(event: PointerEvent) {
      byPointer.current = true;
      if ((event.target as Element).closest('.pieces')) takeFocus(event);
    },
    onKeyDownCapture() {
      byPointer.current = false;
    },
    onClick: release('button'),
    onChange: release('select'),
  };
}

/** Longer than a busy editor takes to move a panel. */
const MOVE_MS = 2000;

/**
 * When VS Code moves a panel, it gives the focus to the frame around the page, and passes it on only later. Keys that are
 * pressed meanwhile would be lost, so the page takes it back at once.
 */
export function useFocusThroughMoves(): void {
  useMessages(({ type }) => {
    if (type !== 'moving') return;
    // The browser ignores a change of focus while it is making one.
    const takeBack = () => queueMicrotask(() => window.focus());
    const once = { once: true, signal: AbortSignal.timeout(MOVE_MS) };
    if (document.hasFocus()) window.addEventListener('blur', takeBack, once);
    send({ type });
  });
}
