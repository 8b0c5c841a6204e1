import sprite from 'cm-chessboard/assets/pieces/standard.svg';
import { h, render } from 'preact';
import { App } from './app';

import './styles/main.css';

// cm-chessboard fetches its pieces unless it finds them under this id, and the page may fetch nothing.
const pieces = Object.assign(document.createElement('div'), { id: 'cm-chessboard-sprite', ariaHidden: 'true' });
pieces.append(new DOMParser().parseFromString(sprite, 'image/svg+xml').documentElement);

const root = document.createElement('div');
document.body.append(pieces, root);
render(h(App, null), root);
