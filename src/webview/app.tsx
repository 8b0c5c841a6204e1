import { useLayoutEffect, useState } from 'preact/hooks';
import type { BoardView } from '../board/protocol';
import { analysisActions, exerciseActions } from './actions';
import { Analysis } from './analysis';
import { Announcer } from './announcer';
import { Help } from './controls/help';
import { Menu, type MenuPlace } from './controls/menu';
import { NoticeBar } from './controls/notice';
import { Exercise } from './exercise';
import { useBoardView } from './host';
import { useFocusAfterPointer, useFocusThroughMoves, useShortcuts } from './keyboard';
import { useLayout } from './layout';
import { Setup } from './setup';

/** The keys, menus and notices around a position to play. They outlast the start and the end of an exercise. */
function Playing({ view }: { view: BoardView }) {
  const { position, exercise } = view;
  const [popup, setPopup] = useState<'help' | MenuPlace>();
  const [editing, setEditing] = useState(false);
  const layout = useLayout(!exercise);
  const engine = view.engine?.positionId === position.id ? view.engine : undefined;
  const [openHelp, close] = [() => setPopup('help'), () => setPopup(undefined)];
  const actions = exercise
    ? exerciseActions(exercise, openHelp)
    : analysisActions(view, { engine, openHelp, openNotes: () => setEditing(true) });
  useShortcuts(popup === 'help' ? [] : actions);
  // If the comment box came back by itself it would take the focus, and with it the keys.
  useLayoutEffect(() => setEditing(false), [!exercise]);
  return (
    <main class={`app ${layout}`} tabIndex={-1} {...useFocusAfterPointer()}>
      <h1 class="spoken">Analysis board</h1>
      {exercise ? (
        <Exercise exercise={exercise} view={view} onMenu={setPopup} />
      ) : (
        <Analysis {...{ view, engine, layout, editing, setEditing }} onMenu={setPopup} />
      )}
      <Announcer position={position} engine={engine} />
      <NoticeBar positionId={position.id} />
      {popup === 'help' && <Help actions={actions} onClose={close} />}
      {typeof popup === 'object' && <Menu place={popup} actions={actions} onClose={close} />}
    </main>
  );
}

export function App() {
  const view = useBoardView();
  useFocusThroughMoves();
  if (!view) return null;
  return view.setup ? <Setup setup={view.setup} orientation={view.preferences.orientation} /> : <Playing view={view} />;
}
