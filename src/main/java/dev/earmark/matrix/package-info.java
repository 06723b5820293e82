/** The file formats of frame matrices. */
@NullMarked
package dev.earmark.matrix;

import org.jspecify.annotations.NullMarked;
