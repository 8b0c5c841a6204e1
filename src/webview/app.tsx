import { Analysis } from './analysis';
import { Exercise } from './exercise';
import { useBoardView } from './host';
import { Setup } from './setup';

/** A page for each of the board's modes. */
export function App() {
  const view = useBoardView();
  if (!view) return null;
  if (view.setup) return <Setup setup={view.setup} orientation={view.preferences.orientation} />;
  return view.exercise ? <Exercise exercise={view.exercise} view={view} /> : <Analysis view={view} />;
}
