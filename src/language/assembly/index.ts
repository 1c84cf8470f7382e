export { forgetChunks } from './chunks';
export { advance, describeNear, describeWide, startSentence } from './context';
export { scan } from './scanner';
export { tagSentence } from './tagging';
