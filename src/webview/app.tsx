import { useLayoutEffect, useState } from 'preact/hooks';
import type { BoardView, Diagram, FromTo, Tab, TreeRow } from '../board/protocol';
import { actionsOf, type Overlay } from './actions';
import { Announcer } from './announcer';
import { PlayBoard } from './board/play-board';
import { Stage, Toolbar } from './board/stage';
import { Help } from './controls/help';
import { IconButton } from './controls/icon';
import { Menu, type MenuPlace, placeUnder } from './controls/menu';
import { NoticeBar } from './controls/notice';
import { Depths } from './engine/depths';
import { EnginePanel } from './engine/engine';
import { SearchTree } from './engine/search-tree';
import { Exercise } from './exercise';
import { Explorer } from './explorer';
import { Fields } from './fields';
import { prefer, useBoardView } from './host';
import { useFocusAfterPointer, useShortcuts } from './keyboard';
import { useLayout } from './layout';
import { Moves } from './moves/moves';
import { NotesEditor } from './moves/notes';
import { Review } from './review/review';
import { Setup } from './setup/setup';
import { type TabPage, Tabs } from './tabs';

/** State that is forgotten when the position changes. */
function useForPosition<Value>(positionId: number): [Value | undefined, (value: Value | undefined) => void] {
  const [held, setHeld] = useState<{ positionId: number; value?: Value }>();
  return [held?.positionId === positionId ? held.value : undefined, (value) => setHeld({ positionId, value })];
}

function Analysis({ view }: { view: BoardView }) {
  const { position, preferences, game, exercise } = view;
  const { orientation } = preferences;
  const [overlay, setOverlay] = useState<Overlay>();
  const [editing, setEditing] = useState(false);
  const [menu, setMenu] = useState<MenuPlace>();
  const [preview, setPreview] = useForPosition<Diagram>(position.id);
  const [treeNode, setTreeNode] = useForPosition<TreeRow>(position.id);
  const [pointed, setPointed] = useForPosition<FromTo>(position.id);
  const layout = useLayout(game !== null && !exercise);
  const focusHandlers = useFocusAfterPointer();
  const engine = view.engine?.positionId === position.id ? view.engine : undefined;
  const tree = view.tree?.positionId === position.id ? view.tree : undefined;
  const fen = treeNode?.fen ?? position.fen;
  const gauged = preferences.engine !== 'hidden' && !exercise;
  // The comment box does not wait for the host to change the tab, or the first letters would work as shortcuts.
  const tab = editing ? 'moves' : preferences.tab;
  const close = () => setOverlay(undefined);
  const canEdit = position.notes !== undefined && !exercise;
  // If the box came back by itself it would take the focus, and with it the keys.
  useLayoutEffect(() => setEditing(false), [canEdit]);

  function open(wanted: Overlay) {
    if (wanted !== 'notes') return setOverlay(wanted);
    setEditing(true);
    document.querySelector<HTMLElement>('.notes textarea')?.focus();
  }

  function chooseTab(chosen: Tab) {
    setEditing(false);
    prefer({ tab: chosen });
  }

  function openMoveMenu(event: MouseEvent) {
    event.preventDefault();
    setMenu({ menu: 'move', x: event.clientX, y: event.clientY });
  }

  const actions = actionsOf(view, { engine, fen: treeNode?.fen, open });
  useShortcuts(overlay ? [] : actions);
  if (overlay === 'setup') return <Setup fen={fen} orientation={orientation} onClose={close} />;

  const moves = <Moves view={view} onMenu={openMoveMenu} />;
  const review = view.review && gauged && <Review review={view.review} view={view} />;
  const notes = editing && position.notes && (
    <NotesEditor notes={position.notes} positionId={position.id} onClose={() => setEditing(false)} />
  );
  const pages: Record<Tab, TabPage> = {
    moves:
      layout === 'beside'
        ? {
            title: 'Review',
            content: notes || review || (
              <p class="empty muted">
                {gauged ? 'The game is too short to review.' : 'The review is hidden with the engine.'}
              </p>
            ),
          }
        : {
            title: 'Moves',
            content: (
              <>
                {moves}
                {notes}
              </>
            ),
          },
    explorer: {
      title: 'Explorer',
      content: (
        <Explorer explorer={view.explorer} positionId={position.id} preferences={preferences} onPoint={setPointed} />
      ),
    },
    depths: {
      title: 'Depths',
      content: <Depths depths={view.depths} positionId={position.id} onPreview={setPreview} />,
    },
    tree: {
      title: 'Search tree',
      short: 'Tree',
      content: <SearchTree tree={tree} depth={preferences.treeDepth} onSelect={setTreeNode} />,
    },
  };
  const editButtons = game && (
    <>
      <IconButton
        icon="comment"
        label="Comment and glyphs"
        shortcut="C"
        pressed={editing}
        disabled={!position.notes}
        flagged={position.notes?.draft !== undefined}
        onClick={() => setEditing(!editing)}
      />
      <IconButton icon="edit" label="Edit this move" onClick={(event) => setMenu(placeUnder(event, 'move'))} />
    </>
  );
  return (
    <main class={`app ${layout}`} tabIndex={-1} {...focusHandlers}>
      <h1 class="spoken">Analysis board</h1>
      <div class="column board-column">
        <Stage
          position={position}
          orientation={orientation}
          gauged={gauged}
          score={(!engine?.threat && engine?.lines[0]?.score) || position.storedScore}
        >
          <PlayBoard
            position={position}
            engine={engine}
            orientation={orientation}
            preview={preview ?? treeNode?.diagram}
            pointed={tab === 'explorer' ? pointed : undefined}
          />
        </Stage>
        <Toolbar position={position} onMenu={(event) => setMenu(placeUnder(event, 'board'))} />
        {layout === 'beside' ? <div class="moves card">{moves}</div> : review}
      </div>
      <div class="column side-column">
        {exercise ? (
          <Exercise exercise={exercise} />
        ) : (
          <>
            <EnginePanel
              position={position}
              engine={engine}
              preferences={preferences}
              frozen={preview !== undefined}
              onPreview={setPreview}
            />
            <Tabs pages={pages} tab={tab} onChoose={chooseTab} actions={editButtons} />
          </>
        )}
        <Fields positionId={position.id} fen={fen} />
      </div>
      <Announcer position={position} engine={engine} />
      <NoticeBar positionId={position.id} />
      {menu && <Menu place={menu} actions={actions} onClose={() => setMenu(undefined)} />}
      {overlay === 'help' && <Help actions={actions} onClose={close} />}
    </main>
  );
}

export function App() {
  const view = useBoardView();
  return view ? <Analysis view={view} /> : null;
}
