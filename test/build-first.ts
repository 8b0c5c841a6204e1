import { build } from '../tools/build';

/** Tests import the compiled core and start the bundled worker and command line. */
export default build;
