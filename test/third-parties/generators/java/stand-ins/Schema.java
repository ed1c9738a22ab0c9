package io.swagger.v3.oas.annotations.media;

/** Stands in for Swagger's annotation, since Debian's is too old to have `requiredMode`. Nothing reads it. */
public @interface Schema {
  enum RequiredMode { REQUIRED, NOT_REQUIRED }

  String name() default "";
  String description() default "";
  Class<?> implementation() default Void.class;
  boolean enumAsRef() default false;
  RequiredMode requiredMode() default RequiredMode.NOT_REQUIRED;
}
