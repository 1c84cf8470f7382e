// AssemblyScript, compiled by tools/steps/kernels.ts. `Kernels` in ../kernels.ts says what each export does.
export { addComplexProduct, addCubedNormGradient } from './complex';
export { adagrad } from './optimisers';
export { addProduct } from './product';
export { addScaled, dot, dotRows, exponentiate, largest, thin } from './vectors';
