import type { ComponentChildren } from 'preact';
import type { EngineView, PositionView } from '../board/protocol';
import type { Action } from './actions';
import { Announcer } from './announcer';
import { Help } from './controls/help';
import { Menu, type MenuPlace } from './controls/menu';
import { NoticeBar } from './controls/notice';
import { useFocusAfterPointer, useShortcuts } from './keyboard';
import type { Layout } from './layout';

export type Popup = 'help' | MenuPlace;

interface Props {
  layout: Layout;
  position: PositionView;
  engine?: EngineView;
  actions: readonly Action[];
  popup?: Popup;
  onPopup: (popup: undefined) => void;
  children: ComponentChildren;
}

/** What every page with a position to play has: keys, menus, help, notices and speech. */
export function Frame({ layout, position, engine, actions, popup, onPopup, children }: Props) {
  const close = () => onPopup(undefined);
  useShortcuts(popup === 'help' ? [] : actions);
  return (
    <main class={`app ${layout}`} tabIndex={-1} {...useFocusAfterPointer()}>
      <h1 class="spoken">Analysis board</h1>
      {children}
      <Announcer position={position} engine={engine} />
      <NoticeBar positionId={position.id} />
      {popup === 'help' ? (
        <Help actions={actions} onClose={close} />
      ) : (
        popup && <Menu place={popup} actions={actions} onClose={close} />
      )}
    </main>
  );
}
