(comment) @comment
([(block_mapping_pair key: (flow_node) @name) (flow_pair key: (flow_node) @name)] @definition.namespace
 (#not-eq? @name "<<")
 (#set! form "kind:key"))

; A step, task or container goes by its name.
(block_sequence_item
  (block_node (block_mapping (block_mapping_pair key: (_) @_key value: (flow_node) @name)))
  (#eq? @_key "name")
  (#set! form "kind:item")) @definition.namespace
([(block_sequence_item [(block_node) (flow_node (flow_mapping))]) @definition.object
  (flow_sequence (flow_node (flow_mapping)) @definition.object)]
 (#set! form "item"))
