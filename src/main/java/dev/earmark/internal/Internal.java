package dev.earmark.internal;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Marks a member of an API type that is public only for Earmark's other packages. It may change in
 * any release, and its comment carries the tag {@code hidden}, which keeps it out of the Javadoc.
 */
@Target({ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface Internal {}
