/** Minimisers over plain arrays: L-BFGS with an optional L1 penalty, and minibatch steps. */
@NullMarked
package dev.earmark.optim;

import org.jspecify.annotations.NullMarked;
