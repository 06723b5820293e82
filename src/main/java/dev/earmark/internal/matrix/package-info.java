/** Frame matrices in files: NumPy and CSV in and out, HTK and Kaldi out. */
@NullMarked
package dev.earmark.internal.matrix;

import org.jspecify.annotations.NullMarked;
