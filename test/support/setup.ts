import fc from 'fast-check';

fc.configureGlobal({ seed: 20130825, numRuns: 50 });
