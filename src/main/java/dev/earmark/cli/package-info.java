/**
 * The command line: one class a command, over a shared table of options. The only package that
 * prints or exits.
 */
@NullMarked
package dev.earmark.cli;

import org.jspecify.annotations.NullMarked;
