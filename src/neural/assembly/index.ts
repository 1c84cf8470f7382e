// AssemblyScript, compiled by tools/steps/kernels.ts. `Kernels` in ../kernels.ts says what each export does.
export { addComplexProduct, addCubedNormGradient } from './complex';
export { attend, attendBackward, sendMessages, sendMessagesBackward } from './edges';
export { adagrad, adam } from './optimisers';
export { readHidden, readHiddenBackward, squashRows } from './perceptron';
export { addProduct } from './product';
export { addRows, addWherePositive } from './rows';
export { addScaled, clear, copy, dot, dotRows, exponentiate, largest, thin } from './vectors';
