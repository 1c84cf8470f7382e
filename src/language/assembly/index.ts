export { forgetChunks } from './chunks';
export { describeNear, describeWide } from './context';
export { scan } from './scanner';
export { tagBlock } from './tagging';
export { countCodeMarks } from './words';
