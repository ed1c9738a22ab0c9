package com.fasterxml.jackson.datatype.jdk8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.*;
import com.fasterxml.jackson.databind.deser.ContextualDeserializer;
import com.fasterxml.jackson.databind.module.SimpleModule;
import java.io.IOException;
import java.util.Optional;

/** Stands in for Jackson's module, which Debian lacks. It only reads `Optional`, which holds a field that may be null. */
public class Jdk8Module extends SimpleModule {
  public Jdk8Module() {
    addDeserializer(Optional.class, new Reader(null));
  }

  private static class Reader extends JsonDeserializer<Optional<?>> implements ContextualDeserializer {
    private final JavaType content;

    Reader(JavaType content) {
      this.content = content;
    }

    public JsonDeserializer<?> createContextual(DeserializationContext context, BeanProperty property) {
      return new Reader(context.getContextualType().containedType(0));
    }

    public Optional<?> deserialize(JsonParser parser, DeserializationContext context) throws IOException {
      return Optional.ofNullable(context.readValue(parser, content));
    }

    public Optional<?> getNullValue(DeserializationContext context) {
      return Optional.empty();
    }
  }
}
