export { scoreBoundaries, tallyBoundaries } from './boundaries';
export { confusionMatrix, scoreLabels, tallyLabels } from './labels';
export { scoreObjects, tallyObjects } from './objects';
export { scoreProposals, tallyProposalMasks, tallyProposals } from './proposals';
export { scoreSuperpixels, tallySuperpixels } from './superpixels';
export { NYU_CROP, cropPixels, cropTruth } from './truth';
