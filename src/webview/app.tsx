import { useState } from 'preact/hooks';
import type { BoardView, Diagram } from '../board/protocol';
import { actionsOf, type Overlay } from './actions';
import { Announcer } from './announcer';
import { PlayBoard } from './board/play-board';
import { Stage } from './board/stage';
import { Toolbar } from './board/toolbar';
import { Help } from './controls/help';
import { IconButton } from './controls/icon';
import { Menu, type MenuPlace, placeUnder } from './controls/menu';
import { Depths } from './engine/depths';
import { EnginePanel } from './engine/engine';
import { SearchTree } from './engine/search-tree';
import { Fields } from './fields';
import { prefer, useBoardView } from './host';
import { useShortcuts } from './keyboard';
import { Moves } from './moves/moves';
import { Retry } from './review/retry';
import { Review } from './review/review';
import { Setup } from './setup/setup';
import { Tabs } from './tabs';

/** A position shown in place of the current one, and forgotten when that changes. */
function usePreview(positionId: number): [Diagram | undefined, (diagram: Diagram | undefined) => void] {
  const [preview, setPreview] = useState<{ positionId: number; diagram: Diagram }>();
  const current = preview?.positionId === positionId ? preview.diagram : undefined;
  return [current, (diagram) => setPreview(diagram && { positionId, diagram })];
}

/** A press on the pieces does not move the focus by itself, but the keys should work after one. */
function takeFocus(event: PointerEvent): void {
  if ((event.target as Element).closest('.pieces')) (event.currentTarget as HTMLElement).focus({ preventScroll: true });
}

function Analysis({ view }: { view: BoardView }) {
  const { position, preferences, retry, review } = view;
  const { orientation, tab } = preferences;
  const [overlay, setOverlay] = useState<Overlay>();
  const [editing, setEditing] = useState(false);
  const [menu, setMenu] = useState<MenuPlace>();
  const [linePreview, setLinePreview] = usePreview(position.id);
  const [nodePreview, setNodePreview] = usePreview(position.id);
  const engine = view.engine?.positionId === position.id ? view.engine : undefined;
  const tree = view.tree?.positionId === position.id ? view.tree : undefined;
  const gauged = preferences.engine !== 'hidden' && !retry;
  const close = () => setOverlay(undefined);

  function open(wanted: Overlay) {
    if (wanted !== 'notes') return setOverlay(wanted);
    prefer({ tab: 'moves' });
    setEditing(true);
  }

  function openMoveMenu(event: MouseEvent) {
    event.preventDefault();
    setMenu({ menu: 'move', x: event.clientX, y: event.clientY });
  }

  const actions = actionsOf(view, engine, open);
  useShortcuts(overlay ? [] : actions);
  if (overlay === 'setup') return <Setup fen={position.fen} orientation={orientation} onClose={close} />;

  const editButtons = tab === 'moves' && view.game && (
    <>
      <IconButton
        icon="comment"
        label="Comment and glyphs"
        shortcut="C"
        pressed={editing}
        disabled={!position.notes}
        onClick={() => setEditing(!editing)}
      />
      <IconButton icon="edit" label="Edit this move" onClick={(event) => setMenu(placeUnder(event, 'move'))} />
    </>
  );
  return (
    <main class={gauged ? 'app' : 'app no-scores'} tabIndex={-1} onPointerDown={takeFocus}>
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
            preview={linePreview ?? nodePreview}
          />
        </Stage>
        <Toolbar
          position={position}
          orientation={orientation}
          onMenu={(event) => setMenu(placeUnder(event, 'board'))}
        />
        {review && gauged && <Review review={review} position={position} />}
      </div>
      <div class="column side-column">
        {retry ? (
          <Retry retry={retry} />
        ) : (
          <>
            <EnginePanel
              position={position}
              engine={engine}
              preferences={preferences}
              frozen={linePreview !== undefined}
              onPreview={setLinePreview}
            />
            <Tabs tab={tab} actions={editButtons}>
              {tab === 'moves' && (
                <Moves view={view} editing={editing} onEditingEnd={() => setEditing(false)} onMenu={openMoveMenu} />
              )}
              {tab === 'depths' && <Depths depths={view.depths} positionId={position.id} onPreview={setLinePreview} />}
              {tab === 'tree' && <SearchTree tree={tree} depth={preferences.treeDepth} onPreview={setNodePreview} />}
            </Tabs>
          </>
        )}
        <Fields position={position} />
      </div>
      <Announcer position={position} engine={engine} />
      {menu && <Menu place={menu} actions={actions} onClose={() => setMenu(undefined)} />}
      {overlay === 'help' && <Help actions={actions} onClose={close} />}
    </main>
  );
}

export function App() {
  const view = useBoardView();
  return view ? <Analysis view={view} /> : null;
}
