// `npm run reference`: writes the API reference alone, as pages that open with no server.
import { writeReference } from './site/reference.js';

await writeReference('html', 'out/reference');
console.log('The API reference is in out/reference/index.html');
